"""The work on one page as a pure function, and the runner that maps it: here, in a pool, or on Dask."""
