"""Makes what a speaker plays: recordings, a voice, and the mixer that adds them up.

All of it is 16-bit mono PCM at `RATE`. None of it runs on the table's thread.
"""

RATE = 32_000
