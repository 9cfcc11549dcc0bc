"""A first-person story with known counts. Birdie is Agnes, though the text never says so."""

DAYS = 12
DAY = """\
On day {n} I met Agnes at the quay, and Agnes said that she was cold.

“The ferry is late for the {n}th time,” said Agnes.

“It will come by {n} o’clock, as it did last week,” said Mrs. Reid.

“Then we shall wait {n} minutes more,” said Agnes.

“We can count {n} gulls,” said Mrs. Reid.

After {n} hours, old Mr. Lamb came down the hill, and he waved his hat at me.

“I have brought {n} herring for the pot,” said Mr. Lamb.

“Give me {n} of those,” said Birdie.

On night {n} I thanked Birdie, and I walked home with Sam. Sam laughed {n} times. I slept {n} hours.

“Sleep {n} hours more,” said Sam.
"""
FERRY = "\n".join(
    f"Chapter {n // 4}\n\n" * (n % 4 == 0) + DAY.format(n=n) for n in range(4, 4 + DAYS)
)
