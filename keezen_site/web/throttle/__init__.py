"""Makes guessing passwords, tokens and private links hopeless, without locking out a hall that shares one address."""
