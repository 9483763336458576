"""All that is CUDA. A thread plays one hand, by the same rules and player source that the processor runs in lanes.

tables, driver, library, layout    run a table on the GPU; they do not load the compiler
compiler and what it imports       make the GPU's code, in a process of their own
"""
