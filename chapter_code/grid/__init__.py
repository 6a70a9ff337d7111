"""The robot's slippery grid."""
