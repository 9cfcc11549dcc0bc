"""The review of a book, as a review of each of its files."""

from dataclasses import replace

from .review import Review


def split_review(review: Review) -> list[Review]:
    """One review for each of `review.document.parts`, to mark or correct that file with.

    What is gone and the portrait belong to the whole book, and are left out. The review of a
    single file comes back as it is.
    """
    if not review.document.parts:
        return [review]
    reviews, first = [], 0
    for part in review.document.parts:
        stop = first + len(part.sentences)
        aside, unlisted = (
            tuple((at - first, finding) for at, finding in found if first <= at < stop)
            for found in (review.set_aside, review.unlisted)
        )
        own = Review(part, review.method, review.settings, review.findings[first:stop], aside)
        reviews.append(replace(own, unlisted=unlisted))
        first = stop
    return reviews
