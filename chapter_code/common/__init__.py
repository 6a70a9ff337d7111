"""What several subjects' facts, figures and widgets share."""
