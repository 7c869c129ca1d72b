"""Money from Stripe and Alipay: an order is made first, and verified notices then say what became of it."""
