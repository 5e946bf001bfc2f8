"""Fine-tunes a small vision model on `rrbench export --training`, and gives its loss on other houses."""

import argparse

import torch
from datasets import load_dataset
from peft import LoraConfig
from transformers import AutoProcessor
from trl import SFTConfig, SFTTrainer

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("examples", help="the export to learn from")
parser.add_argument("held_out", help="an export of other houses")
parser.add_argument("out", help="the folder for the adapter")
parser.add_argument("--steps", type=int, default=8, help="examples to learn from, one a step")
parser.add_argument("--tests", type=int, default=6, help="held-out examples to measure the loss on")
parser.add_argument("--pixels", type=int, default=256, choices=[256, 512], help="the side of a picture")
options = parser.parse_args()

side = {"longest_edge": options.pixels}
processor = AutoProcessor.from_pretrained(MODEL, do_image_splitting=False, size=side, max_image_size=side)
processor.image_seq_len = (options.pixels // 64) ** 2
settings = SFTConfig(
    options.out,
    max_steps=options.steps,
    max_length=None,  # cutting a prompt would cut its pictures
    per_device_train_batch_size=1,
    per_device_eval_batch_size=1,
    learning_rate=1e-3,
    logging_steps=1,
    bf16=torch.cuda.is_available(),
    gradient_checkpointing=True,
)
trainer = SFTTrainer(
    MODEL,
    args=settings,
    train_dataset=load_dataset(options.examples, split="train"),
    eval_dataset=load_dataset(options.held_out, split="train").shuffle(seed=0).take(options.tests),
    processing_class=processor,
    peft_config=LoraConfig(r=16, lora_alpha=32, target_modules=r".*text_model.*(q|v|down)_proj"),
)
before = trainer.evaluate()["eval_loss"]
trainer.train()
print(f"Held-out loss: {before:.3f} before, {trainer.evaluate()['eval_loss']:.3f} after")
