"""The scenes of `bench_wide`. Each takes a `TimedSandbox` and a size."""
