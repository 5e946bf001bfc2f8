"""A thin edge around the rrbench program: memory methods, datasets and results."""

from rrbench.data import Frame, Recording, load, recordings
from rrbench.method import Answer, Memory, Method, Picture, Query, Window

__all__ = ["Answer", "Frame", "Memory", "Method", "Picture", "Query", "Recording", "Window", "load", "recordings"]
