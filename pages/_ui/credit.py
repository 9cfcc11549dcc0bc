"""Names the study in Markdown, for the pages that repeat its experiments."""

STUDY_URL = "https://github.com/SaanikaGW/Embedding-CosineSimilarity-Classifier-AdulData"
_TITLE = "Measuring and Shaping Gender Bias in Text Embeddings and Classifiers"
STUDY = f"S. Dutta's study [*{_TITLE}*]({STUDY_URL})"
