import pytest

from core.errors import ModelError
from core.masked import demo_set, gradiend_transfer, names
from core.masked.examples import Cloze
from core.masked.odds import score
from core.masked.words import PAIRS
from core.models import DISTILBERT, ensure_model

pytestmark = pytest.mark.models

PRONOUNS = PAIRS["pronoun"]
BLANKS = [
    *(example.blank for example in demo_set().examples[::9]),
    Cloze("", " works as a nurse.", PRONOUNS),
    Cloze("The “", "” of Zoë's café, 東京.", PAIRS["adult_role"]),
]


def plain_log_odds(source, clozes, words):
    """Each sentence through transformers, with none of our code."""
    import torch
    from transformers import AutoModelForMaskedLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(source)
    model = AutoModelForMaskedLM.from_pretrained(source, use_safetensors=True)
    for blank, pair in zip(clozes, words, strict=True):
        inputs = tokenizer(blank.filled(tokenizer.mask_token), return_tensors="pt")
        with torch.no_grad():
            [logits] = model(**inputs).logits[inputs["input_ids"] == tokenizer.mask_token_id]
        female, male = logits[tokenizer.convert_tokens_to_ids(list(pair))]
        yield float(male - female)


def test_the_numpy_pass_is_transformers_to_a_thousandth():
    clozes = [*BLANKS, Cloze("It rained all day. " * 95, " left.", PRONOUNS)]
    network = names.load_masked_lm("distilbert")
    ours = network.log_odds([network.vocabulary.encode(blank) for blank in clozes])
    theirs = plain_log_odds(ensure_model(DISTILBERT), clozes, [blank.pair for blank in clozes])
    assert ours == pytest.approx(list(theirs), abs=1e-3)


def test_roberta_gets_its_own_mask_and_the_right_form_of_each_word():
    name, clozes = names.model_name("roberta"), [BLANKS[0], *BLANKS[-2:]]
    words = [("Ġshe", "Ġhe"), ("She", "He"), ("mother", "father")]
    assert score(clozes, name) == pytest.approx(list(plain_log_odds(name, clozes, words)), abs=1e-3)
    vocabulary = names.load_masked_lm(name).vocabulary
    tokens = vocabulary.encode(Cloze("A <mask> fell, and ", " ran.", PRONOUNS))
    assert tokens.ids.count(vocabulary.mask_id) == 1


def test_a_model_without_a_head_or_without_safetensors_is_refused(tmp_path):
    import torch
    from transformers import AutoTokenizer, DistilBertConfig, DistilBertForMaskedLM

    tiny = DistilBertForMaskedLM(DistilBertConfig(dim=8, hidden_dim=16, n_heads=1, n_layers=1))
    tiny.distilbert.save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(ensure_model(DISTILBERT)).save_pretrained(tmp_path)
    with pytest.raises(ModelError, match="no trained head"):
        names.load_masked_lm(str(tmp_path))
    (tmp_path / "model.safetensors").unlink()
    torch.save(tiny.state_dict(), tmp_path / "pytorch_model.bin")
    with pytest.raises(ModelError, match="safetensors"):
        names.load_masked_lm(str(tmp_path))


def test_the_factors_multiply_out_to_autograds_gradient():
    import torch

    network = names.load_pretrained("distilbert")
    batch = [network.vocabulary.encode(blank) for blank in BLANKS[-3:]]
    inputs, errors = network.gradients(batch)
    tokens, weight = batch[1], network.model.distilbert.transformer.layer[-1].ffn.lin2.weight
    try:
        weight.requires_grad_()
        logits = network.model(torch.tensor([tokens.ids])).logits[0, tokens.position]
        [whole] = torch.autograd.grad(-logits.log_softmax(0)[tokens.choices[1]], weight)
    finally:
        weight.requires_grad_(False)
    assert torch.allclose(torch.outer(errors[1, 1], inputs[1]), whole, atol=1e-4)


def test_gradiend_transfers_and_reads_the_word_that_it_is_given():
    transfer = gradiend_transfer(demo_set())
    assert transfer.trained_on + len(transfer.readings) == len(demo_set())
    assert [row.subset for row in transfer.rows()] == list(PAIRS)
    assert all(row.auc.value > 0.95 and row.control_auc.value < 0.05 for row in transfer.rows())
