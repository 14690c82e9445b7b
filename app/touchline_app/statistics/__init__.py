"""Questions, and the statistics behind them."""
