"""Random PyTorch graphs, on which whittle and PyTorch must agree whether IREE is wrong."""
