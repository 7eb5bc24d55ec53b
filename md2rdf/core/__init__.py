"""What every layer shares: errors, findings, rules, limits and options."""
