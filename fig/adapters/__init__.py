"""PettingZoo and Gymnasium environments. `import fig` loads this package, so it stays empty."""
