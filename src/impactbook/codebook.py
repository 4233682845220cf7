"""The codes of data/labels/codebook.md, with the names the book prints."""

RISK_NAMES = {
    "bias": "Bias",
    "privacy": "Privacy",
    "surveillance": "Surveillance",
    "misinformation": "Misinformation",
    "military": "Military use",
    "security": "Security",
    "misuse": "Unspecified misuse",
    "reliability": "Reliability",
    "opacity": "Opacity",
    "labour": "Labour",
    "environment": "Environment",
    "inequality": "Inequality",
    "other": "Other harm",
}
CATEGORIES = tuple(RISK_NAMES)
SENTENCE_CODES = (*CATEGORIES, "mitigation", "denial")

RISK_COLUMNS = tuple(f"risk_{category}" for category in CATEGORIES)
COLUMN_NAMES = {
    **dict(zip(RISK_COLUMNS, RISK_NAMES.values(), strict=True)),
    "any_risk": "Any risk",
    "mitigation": "Mitigation",
    "denial": "Denial",
    "harmful_application": "Harmful application",
    "opt_out": "Opt-out",
}
CODE_COLUMNS = tuple(COLUMN_NAMES)
# Opt-outs were reviewed by Ashurst et al., not coded by the codebook.
LABELLED_COLUMNS = tuple(column for column in CODE_COLUMNS if column != "opt_out")
