"""The layouts that corpora ship in, beyond a plain table. Each file here is one."""
