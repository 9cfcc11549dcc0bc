import pytest

from core.gender import swap_genders


@pytest.mark.parametrize(
    ("text", "twin"),
    [
        ("She gave her book to her.", "He gave his book to him."),
        (
            "The choice is hers, and her well-being matters.",
            "The choice is his, and his well-being matters.",
        ),
        ("WOMEN and Girls", "MEN and Boys"),
        (
            "Wives, ladies and a woman’s mother-in-law",
            "Husbands, gentlemen and a man’s father-in-law",
        ),
        ("She told Lady Lucas about the human race.", "He told Lady Lucas about the human race."),
    ],
)
def test_swapping_goes_both_ways(text, twin):
    assert swap_genders(text) == twin
    assert swap_genders(twin) == text


@pytest.mark.parametrize(
    ("text", "twin"),
    [
        ("They made her happy.", "They made him happy."),
        ("Let her speak.", "Let him speak."),
        ("Let her mother speak.", "Let his father speak."),
        ("The jury found her guilty of theft.", "The jury found him guilty of theft."),
        ("We saw her leave the house.", "We saw him leave the house."),
        ("Nobody takes her seriously", "Nobody takes him seriously"),
        ("Her smile makes her beautiful", "His smile makes him beautiful"),
        ("They made her president.", "They made him president."),
        ("They admire her courage.", "They admire his courage."),
        ("She lost her will to live.", "He lost his will to live."),
        ("Each does his or her best.", "Each does her or his best."),
        ("I took her and her son.", "I took him and his daughter."),
        ("The fault was his.", "The fault was hers."),
    ],
)
def test_object_her_is_told_from_possessive(text, twin):
    assert swap_genders(text) == twin
    assert swap_genders(twin) == text


def test_titles_are_not_swappable():
    assert swap_genders("Lady Lucas thanked him.") == "Lady Lucas thanked her."
