"""How each corpus' labels map to the acts and emotions of the `chat` model.

Several acts for one label mean that the corpus does not tell them apart. Training then asks only that one of them
is chosen, so a corpus that lacks an act never teaches that it is absent. Only turns with one act are scored.
"""

import re

ACTS = ("greeting", "goodbye", "thanks", "apology", "accept", "reject", "unsure", "acknowledge", "not_understood",
        "question", "request", "inform")  # fmt: skip

# Schema-Guided Dialogue. A turn has several acts; the first row that matches gives the one that a bot should answer.
SGD_USER = [
    ({"inform_intent"}, "request"),
    ({"request_alts"}, "request question"),
    ({"negate"}, "reject"),
    ({"affirm"}, "accept"),  # also before a question, so that the yes is not lost
    ({"request"}, "question"),
    ({"negate_intent"}, "reject"),
    ({"affirm_intent", "inform"}, "accept request inform"),
    ({"affirm_intent"}, "accept"),
    ({"select", "goodbye"}, "accept goodbye thanks"),
    ({"select"}, "accept acknowledge"),
    ({"thank_you", "goodbye"}, "thanks goodbye"),
    ({"thank_you"}, "thanks"),
    ({"inform"}, "inform"),
]
SGD_SYSTEM = [
    ({"notify_failure"}, "apology inform question"),
    ({"req_more"}, "question"),
    ({"offer_intent"}, "question"),
    ({"request"}, "question request"),
    ({"confirm"}, "question request inform"),
    ({"offer"}, "question inform"),
    ({"goodbye"}, "goodbye"),
    ({"inform"}, "inform"),
    ({"notify_success"}, "inform"),
]
SGD_YES_NO = {"confirm", "offer_intent", "req_more"}

# SGD labels what a turn does for the task: "What's the weather?" starts a task, "Can you make it Paris?" fills a
# slot. In training, the wording of such turns overrules `request` and `inform`. Scored rows keep the corpus' label.
WORDED_AS = [
    (re.compile(r"(?i)^(what|how) about\b"), "question request inform"),
    (re.compile(r"(?i)^(what|when|where|which|who|how|is|are|does|do (?:i|they)|will it)\b[^.]*$"), "question"),
    (re.compile(r"(?i)[.,!?] (what|when|where|which|who|how|is|are|do|does|will it)\b"), "question request"),
    (re.compile(r"(?i)\b(can you|could you|find|search|book)\b"), "request"),
    (re.compile(r"(?i)\b(please|i need|i want|i'd like|would like)\b.*\b(in|on|at|for|from)\b"), "request inform"),
]

# GoEmotions has no acts. Its comments still show that a long remark is seldom a greeting or an apology. The first
# row that matches counts, and a comment that might be any act teaches none.
COMMENT_WORDED_AS = [
    (
        re.compile(
            r"(?i)sorry|apolog|my bad|thank|thx|appreciat|cheers|bye|good ?night|understand|confus|\b(hi|hello|hey)\b"
        ),
        "",
    ),
    (
        re.compile(r"(?i)^(what|when|where|which|who|why|how|is|are|does|do|did)\b[^.!]{20,}\?$"),
        "question not_understood greeting",
    ),
    (re.compile(r"^[^?]{45,}$"), "inform request accept reject unsure acknowledge"),
]
OUTBURST_ACTS = ["inform", "request", "acknowledge", "question"]  # of the model-written emotional messages

PERSUASION = {
    "greeting": "greeting",
    "closing": "goodbye",
    "thank": "thanks",
    "acknowledgement": "acknowledge",
    "you-are-welcome": "acknowledge thanks",
    "praise-user": "acknowledge thanks inform",
    "agree-donation": "accept",
    "disagree-donation": "reject",
    "disagree-donation-more": "reject",
    "positive-to-inquiry": "accept inform",
    "negative-to-inquiry": "reject inform",
    "neutral-to-inquiry": "unsure inform",
    "positive-reaction-to-donation": "inform acknowledge accept",
    "negative-reaction-to-donation": "inform reject unsure",
    "neutral-reaction-to-donation": "inform unsure acknowledge",
    "provide-donation-amount": "inform accept",
    "proposition-of-donation": "request question inform",
    **dict.fromkeys(
        ["task-related-inquiry", "source-related-inquiry", "personal-related-inquiry", "ask-org-info",
         "ask-donation-amount", "ask-donation-procedure", "ask-persuader-donation-intention", "ask-not-donate-reason"],
        "question",
    ),
    **dict.fromkeys(
        ["credibility-appeal", "logical-appeal", "emotion-appeal", "donation-information", "personal-story",
         "self-modeling", "foot-in-the-door"],
        "inform",
    ),
}  # fmt: skip

# CLINC150's intents that are acts.
CLINC = {"greeting": "greeting", "goodbye": "goodbye", "thank_you": "thanks", "yes": "accept", "no": "reject",
         "maybe": "unsure", "repeat": "not_understood"}  # fmt: skip
ANSWERS = ("accept", "reject", "unsure")  # the acts that need a yes/no question before them

# Circa. A yes with a condition is no plain yes.
CIRCA = {"Yes": "accept", "No": "reject", "Yes, subject to some conditions": "unsure",
         "In the middle, neither yes nor no": "unsure"}  # fmt: skip

# Its raters often chose those two for what reads as a plain answer. Only with such words must `chat` say `unsure`.
HEDGED = re.compile(
    r"(?i)\b(if|as long as|depend\w*|unless|provided|maybe|perhaps|not sure|don't know|might|decided?)\b"
)

# GoEmotions in its authors' Ekman groups, but for eight labels that count as neutral: a plain "no" is not anger.
GOEMOTIONS = {
    "anger": "anger annoyance",
    "disgust": "disgust",
    "fear": "fear nervousness",
    "joy": "joy amusement excitement gratitude love relief pride admiration",
    "sadness": "sadness disappointment embarrassment grief remorse",
    "surprise": "surprise",
    "neutral": "neutral approval disapproval curiosity confusion realization desire optimism caring",
}
# Task turns with these acts also teach `neutral`.
NEUTRAL_ACTS = {"question", "request", "inform", "reject", "unsure", "not_understood"}
# What the model-written examples of each act teach about emotion.
WRITTEN_EMOTIONS = {
    **{act: ["neutral"] for act in NEUTRAL_ACTS - {"inform"}},
    **{act: ["neutral", "joy"] for act in ("greeting", "goodbye", "thanks", "accept")},
    "acknowledge": ["neutral", "joy", "surprise"],
}

# For testing only.
NLUPP = {"greet": "greeting", "end_call": "goodbye", "thank": "thanks", "affirm": "accept", "deny": "reject",
         "dont_know": "unsure", "repeat": "not_understood"}  # fmt: skip
SWDA_APOLOGY, MRDA_APOLOGY = "apology", "fa"
