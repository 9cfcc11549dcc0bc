"""Parses a document once, and keeps what it found but not the parse."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from spacy.tokens import Doc, Span, Token

from ...documents import Document, Sentence
from ...models import SPACY_SMALL
from ...models.pipelines import load_pipeline, parse
from ...progress import Progress
from .attributes import attributes_of, job_of_pronoun
from .chapters import divide
from .evidence import Evidence, Form, Reference, Role, Said
from .lexicon import listed
from .mentions import Mention, find_mentions, may_mention
from .name_words import NAME_TITLES, cast_words, in_title_case, name_of
from .names import NameFinder
from .nonbinary import Nonbinary
from .quotations import Spans, find_speech
from .roles import role_and_verb
from .turns import find_turns

# The tokenizer takes "him?--but" for one word.
_STUCK_DASH = re.compile(r"(?<=[^\w\s-])(?:--|—)|(?:--|—)(?=[^\w\s-])")
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|[Mm]e|[Mm]yself)\b")


def read(document: Document, progress: Progress) -> Evidence:
    """Parse every sentence that could mention someone. Headings are left out."""
    parts, from_headings = divide(document)
    sentences = {index: document.sentences[index] for part in parts for index in part.sentences}
    chapter_of = {sentences[i].block: at for at, part in enumerate(parts) for i in part.sentences}
    blocks = {index: document.blocks[index] for index in chapter_of}
    speech = find_speech(blocks)
    references = list(_references(document, sentences, speech, progress))
    narrated = sum(block.text.count(" ") + 1 for block in blocks.values()) - sum(
        blocks[at].text.count(" ", *span) + 1 for at, spans in speech.items() for span in spans
    )
    turns = find_turns(document, chapter_of, speech, references)
    return Evidence(document, parts, from_headings, references, turns, narrated)


def _references(
    document: Document, sentences: dict[int, Sentence], speech: dict[int, Spans], progress: Progress
) -> Iterator[Reference]:
    texts = [sentence.text for sentence in sentences.values()]
    cues = (name_of(block.speaker) for block in document.blocks if block.speaker)
    nonbinary, names = Nonbinary(texts), NameFinder(texts, (p for c in cues for p in c.parts))
    chosen = {
        index: sentence
        for index, sentence in sentences.items()
        if nonbinary.is_shown
        or may_mention(sentence.text)
        or names.may_name(sentence.text)
        or _narrators_words(sentence, speech.get(sentence.block, []))
    }
    if not chosen:
        return
    nlp = load_pipeline(SPACY_SMALL, progress, lemmas=True)
    plain = (nonbinary.with_stand_ins(sentence.text) for sentence in chosen.values())
    docs = parse(nlp, [_STUCK_DASH.sub(_unstuck, text) for text in plain])
    seen: set[str] = set()
    earlier: list[Mention] = []
    block = -1
    for done, ((index, sentence), doc) in enumerate(zip(chosen.items(), docs, strict=True), 1):
        if sentence.block != block or document.lines:
            block, earlier = sentence.block, []
            nonbinary.new_paragraph()
        spans = speech.get(block, [])
        gendered = list(find_mentions(doc, sentence.text))
        if nonbinary.is_shown:
            gendered += list(nonbinary.find(doc, sentence.text, gendered))
        mentions = names.with_names(doc, sentence.text, gendered + _narrator(doc, sentence, spans))
        wording = "".join(filter(str.isalnum, sentence.text.lower()))
        for at, mention in enumerate(mentions):
            said = () if wording in seen else _said_of(mention, earlier + mentions[:at])
            yield _reference(index, sentence, mention, spans, said, is_fresh=wording not in seen)
        seen.add(wording)
        earlier = gendered
        progress("Reading who does what", done / len(chosen))


def _said_of(mention: Mention, rivals: Sequence[Mention]) -> tuple[Said, ...]:
    jobs = job_of_pronoun(mention, rivals) if mention.gender else ()
    return tuple(
        Said(each.kind, each.word, each.words.start_char, each.words.end_char)
        for each in (*attributes_of(mention), *jobs)
    )


def _reference(
    index: int,
    sentence: Sentence,
    mention: Mention,
    spans: Spans,
    said: tuple[Said, ...],
    *,
    is_fresh: bool,
) -> Reference:
    words, role = mention.words, role_and_verb(mention.head)[0]
    written = sentence.text[words.start_char : words.end_char]
    is_spoken = _is_within(sentence.start + words.start_char, spans)
    is_name = mention.name is not None and written[0].isupper()
    return Reference(
        sentence=index,
        block=sentence.block,
        start=words.start_char,
        end=words.end_char,
        word=in_title_case(written) if is_name or len(words) > 1 else written.lower(),
        form=_form(mention),
        gender=mention.gender,
        name=mention.name,
        role=role,
        attributes=said,
        is_fresh=is_fresh,
        is_spoken=is_spoken,
        is_address=is_spoken and (is_name or _form(mention) == "noun") and _is_address(words),
        is_main_subject=_is_main_subject(mention.head, role),
        is_plural=mention.head.tag_ == "NNS" and not is_name,
        is_like_a_thing=is_name and _is_like_a_thing(words),
    )


def _form(mention: Mention) -> Form:
    if mention.name:
        return "name"
    if mention.gender is None:
        return "narrator"
    is_pronoun = mention.head.tag_.startswith("PRP") or mention.head.lower_ in ("he", "she", "her")
    return "pronoun" if is_pronoun else "noun"


def _narrators_words(sentence: Sentence, spans: Spans) -> set[int]:
    """Where "I", "me" and "my" stand outside speech."""
    starts = (match.start() for match in _FIRST_PERSON.finditer(sentence.text))
    return {start for start in starts if not _is_within(sentence.start + start, spans)}


def _narrator(doc: Doc, sentence: Sentence, spans: Spans) -> list[Mention]:
    starts = _narrators_words(sentence, spans)
    tokens = (t for t in (doc if starts else ()) if t.idx in starts and t.tag_.startswith("PRP"))
    return [Mention(doc[token.i : token.i + 1], token, None) for token in tokens]


def _is_within(at: int, spans: Spans) -> bool:
    index = bisect_right(spans, at, key=lambda span: span[0])
    return index > 0 and at < spans[index - 1][1]


def _is_main_subject(head: Token, role: Role) -> bool:
    if role != "subject" and head.dep_ != "nsubjpass":
        return False
    clauses = ("relcl", "advcl", "acl", "pcomp", "agent")
    if any(above.dep_ in clauses for above in head.ancestors):
        return False
    # The parser also takes the first of two joined clauses for a complement of the second.
    return head.head.dep_ != "ccomp" or head.head.i < head.head.head.i


def _is_address(words: Span) -> bool:
    """As in "Come here, my dear Anne", but not "Tom, Anne, and I"."""
    doc, start = words.doc, words.start
    while start and doc[start - 1].lower_ in cast_words("endearments") - {"and"}:
        start -= 1
    is_set_off = not start or doc[start - 1].is_punct or doc[start - 1].is_space
    after = doc[words.end : words.end + 2]
    if not is_set_off or (len(after) and not (after[0].is_punct and after[0].text != "'")):
        return False
    is_listed = start > 3 and doc[start - 1].text == "," and doc[start - 2].tag_ == "NNP"
    is_explained = len(after) == 2 and after[1].lower_ in ("who", "whom", "whose")
    is_echo = not doc[: words.start].text.strip("\"' ") and after[:1].text == "?"
    return not (is_listed or is_explained or is_echo)


def _is_like_a_thing(words: Span) -> bool:
    if words.root.dep_ == "compound" or words.root.tag_ in ("JJ", "NNPS"):
        return True
    is_titled = len(words) == 2 and words[0].lower_.rstrip(".") in NAME_TITLES
    if not is_titled and any(token.lower_ in listed("places") for token in words[1:]):
        return True
    before = words.doc[words.start - 1].lower_ if words.start else ""
    is_place = before in ("in", "at", "into", "near") and words.root.dep_ == "pobj"
    return before in ("the", "a", "an") or (is_place and words.root.head.head.lemma_ != "look")


def _unstuck(dash: re.Match[str]) -> str:
    return "— " if dash[0] == "--" else " "
