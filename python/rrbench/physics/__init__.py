"""The arm of `rrbench exec --env mujoco`. The program sends it one job at a time: see internal/sim/physics."""

import os

# The program draws the pictures, and these matrices are too small for threads.
os.environ["MUJOCO_GL"] = "disable"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
