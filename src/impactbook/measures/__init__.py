"""Text to numbers: cleaning, sentences, syllables, readability, hedging and risks."""
