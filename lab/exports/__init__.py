"""The forms in which a frame is taken away. Each records the parameters and the seed."""
