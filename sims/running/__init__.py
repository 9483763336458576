"""Run jobs over many deals: on threads, a cluster or a GPU."""
