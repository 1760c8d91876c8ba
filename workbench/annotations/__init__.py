"""A scholar's readings and labels: how they are kept, brought in and compared."""
