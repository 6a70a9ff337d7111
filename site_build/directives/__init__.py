"""What every directive shares: its base class, how it is started, and how a page is rendered."""
