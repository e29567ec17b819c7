"""Emoji as pieces of their own. BERT's tokenizer makes them all one unknown piece."""

import re
import unicodedata
from dataclasses import replace

import torch
from tokenizers import AddedToken, Regex, Tokenizer, normalizers
from torch import Tensor, nn

from .network import EncoderNetwork

_BLOCKS = (range(0x231A, 0x2400), range(0x2600, 0x27C0), range(0x2B50, 0x2B56), range(0x1F191, 0x1F19B),
           range(0x1F300, 0x1FB00))  # fmt: skip
_SKIN_TONES = "[\U0001f3fb-\U0001f3ff]"
_FILLER = re.compile(r"\b(face|with|sign|symbol|and|of|heavy|black|white|mark)\b")
_MEANING_SHARE = 0.75  # of an emoji's vector; the rest comes from its Unicode name
# What the common emoji mean in chat, where the name does not say: 😤 is "face with look of triumph". Model-written.
_MEANINGS = {
    "yes": "👍✅✔☑✓", "okay": "👌🆗🙆🤝", "no": "👎❌🚫🙅⛔✖❎✗", "stop": "🛑✋", "thanks": "🙏", "hello": "👋",
    "perfect": "💯", "awesome": "🔥🤩👏🙌💪😎⭐🌟", "happy": "😊😀😃😄😁🙂☺😺🤗😇😌🥳🎉", "funny": "😂🤣😆😹😜😝😛",
    "love": "😍🥰😘❤💕💖💗💙💚💛💜🧡😻", "angry": "😡🤬😠😤👿💢🖕😾", "annoyed": "🙄😒😑🤦",
    "sad": "😢😭😞😔☹🙁💔😿😥😩😫😣😖", "scared": "😨😱😰😧😟", "disgusting": "🤢🤮💩", "wow": "😮😲😯🤯😳",
    "maybe": "🤷🤔", "confused": "😕❓❔🤨",
}  # fmt: skip


def add_emoji(network: EncoderNetwork, tokenizer: Tokenizer) -> None:
    """Give the tokenizer a piece for each emoji that it lacks, and the network a vector for it, made from words."""
    symbols = [chr(point) for block in _BLOCKS for point in block if unicodedata.category(chr(point)) == "So"]
    new = [symbol for symbol in symbols if tokenizer.token_to_id(symbol) is None]
    meanings = {symbol: word for word, group in _MEANINGS.items() for symbol in group}
    table = network.pieces.weight

    def mean_of(words: str) -> Tensor:
        vectors = table[tokenizer.encode(words, add_special_tokens=False).ids]
        return nn.functional.normalize(vectors.mean(dim=0), dim=0) * vectors.norm(dim=1).mean()

    def vector(symbol: str) -> Tensor:
        name = unicodedata.name(symbol).lower()
        named = mean_of(_FILLER.sub("", name).strip() or name)
        return named.lerp(mean_of(meanings[symbol]), _MEANING_SHARE) if symbol in meanings else named

    network.pieces = nn.Embedding.from_pretrained(torch.cat([table, torch.stack(list(map(vector, new)))]))
    network.shape = replace(network.shape, pieces=len(network.pieces.weight))
    tokenizer.add_tokens([AddedToken(symbol, normalized=False) for symbol in new])
    tokenizer.normalizer = normalizers.Sequence([normalizers.Replace(Regex(_SKIN_TONES), ""), tokenizer.normalizer])
