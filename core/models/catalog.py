"""The pretrained models, each pinned by its checksums."""

from .sources import HubModel, Model, SpacyPipeline

SPACY_SMALL = SpacyPipeline(
    "en_core_web_sm",
    "3.8.0",
    "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    12_733_133,
    "c5f8f24316f1ae15179131e1fab8bf23cf39488a9b7620478a7535c4d8b654cc",
)
SPACY_LARGE = SpacyPipeline(
    "en_core_web_lg",
    "3.8.0",
    "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5",
    310_436_575,
    "ca5789fd9b024448bbb91d70e7e18b88146ceb5d646f8c0a1c5978f8cfe21bfb",
)
MINILM = HubModel(
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        "onnx/model.onnx": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    },
    91_099_267,
)
ROBERTA = HubModel(
    "FacebookAI/roberta-base",
    "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    {
        "config.json": "ef0185e2aae6e06c5f105a285006952c340e20c7dbf43c86ec82601b13fc45e9",
        "tokenizer.json": "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
        "model.safetensors": "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
    },
    500_174_398,
)
DISTILBERT = HubModel(
    "distilbert/distilbert-base-uncased",
    "12040accade4e8a0f71eabdb258fecc2e7e948be",
    {
        "config.json": "69c94b0222d5d1f4b0ad027ca7416cdafb98378cbbb8305d0bf47c9365c60c83",
        "tokenizer.json": "ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98",
        "model.safetensors": "5e3f1108e3cb34ee048634875d8482665b65ac713291a7e32396fb18f6ff0063",
    },
    268_421_313,
)
EDITOR_MODELS: tuple[Model, ...] = (SPACY_SMALL, ROBERTA)
DEFAULT_MODELS: tuple[Model, ...] = (*EDITOR_MODELS, MINILM)
ALL_MODELS: tuple[Model, ...] = (*DEFAULT_MODELS, SPACY_LARGE, DISTILBERT)
