"""The method of Iwasa and Fujita, and its two baselines. `docs/method.md` describes them."""
