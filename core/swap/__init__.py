"""Whether a model scores a text and its gender-swapped twin alike."""

from .chat import ANSWERS, QUESTION, ChatModel
from .experiment import SwapTest, compare, score_pairs, swap_test
from .models import TextModel, vector_model
from .names import get_model, missing_size, offered_models
from .paired import PairedGap
from .pairs import MAX_PAIRS, SwapPairs
from .reading import MAX_ROWS, ROLES, read_pairs, read_scores, usual_columns
from .swapping import swap_texts
from .templates import builtin_pairs

__all__ = ["ChatModel", "PairedGap", "SwapPairs", "SwapTest", "builtin_pairs", "read_pairs"]
__all__ += ["read_scores", "swap_test", "swap_texts"]
