"""Runs a task on every page of the inputs: in this process, in a pool of workers, or on a Dask cluster."""
