"""Fine-tunes a small vision model on `rrbench export --training`: python3 examples/train.py EXAMPLES OUT [STEPS]"""

import sys

import torch
from datasets import load_dataset
from peft import LoraConfig
from transformers import AutoProcessor
from trl import SFTConfig, SFTTrainer

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"

examples, out, *steps = sys.argv[1:]
settings = SFTConfig(
    out,
    max_steps=int(steps[0]) if steps else -1,
    max_length=None,  # cutting a prompt would cut its pictures
    per_device_train_batch_size=1,
    learning_rate=1e-3,
    logging_steps=1,
    bf16=torch.cuda.is_available(),
    gradient_checkpointing=False,
)
SFTTrainer(
    MODEL,
    args=settings,
    train_dataset=load_dataset(examples, split="train"),
    processing_class=AutoProcessor.from_pretrained(MODEL, do_image_splitting=False),
    peft_config=LoraConfig(r=16, lora_alpha=32, target_modules=r".*text_model.*(q|v|down)_proj"),
).train()
