"""Teach the recogniser how a script's words sound."""

import re
from functools import cache

from piper.phonemize_espeak import EspeakPhonemizer
from pocketsphinx import Decoder

# espeak's IPA to the recogniser's phones. Stress and length marks have no counterpart.
_ARPABET = {
    "aɪ": "AY", "aʊ": "AW", "eɪ": "EY", "oʊ": "OW", "ɔɪ": "OY", "tʃ": "CH", "dʒ": "JH",
    "a": "AA", "ɑ": "AA", "æ": "AE", "ʌ": "AH", "ə": "AH", "ɐ": "AH", "ɔ": "AO", "o": "AO",
    "e": "EH", "ɛ": "EH", "ɚ": "ER", "ɜ": "ER", "ɪ": "IH", "ᵻ": "IH", "i": "IY", "ʊ": "UH",
    "u": "UW", "b": "B", "d": "D", "ð": "DH", "f": "F", "ɡ": "G", "h": "HH", "k": "K", "x": "K",
    "l": "L", "ɬ": "L", "m": "M", "n": "N", "ŋ": "NG", "p": "P", "ɹ": "R", "r": "R", "s": "S",
    "ʃ": "SH", "t": "T", "ɾ": "T", "ʔ": "T", "θ": "TH", "v": "V", "w": "W", "j": "Y", "z": "Z",
    "ʒ": "ZH",
}  # fmt: skip
PHONES = sorted(set(_ARPABET.values()))
_SOUND = re.compile("|".join(_ARPABET))
_WORD = re.compile(r"\w+(?:'\w+)*|[&%+=×÷]")
_ACRONYM = re.compile(r"([A-Z]{2,})('?s)?")
_espeak = cache(EspeakPhonemizer)


def learn(decoder: Decoder, phrase: str) -> list[str]:
    """The phrase as words of the decoder's dictionary, which gains any that it lacked."""
    words = []
    for written in _WORD.findall(phrase.replace("’", "'")):
        acronym = _ACRONYM.fullmatch(written)
        word = written if acronym else written.lower()
        if not decoder.lookup_word(word):
            readings = [_guess(word.lower())]
            if acronym:  # capitals may also be a word said with force, or one like NASA
                letters = [decoder.lookup_word(f"{letter}.") for letter in acronym[1].lower()]
                readings.insert(0, " ".join(letters) + (" Z" if acronym[2] else ""))
            for name, phones in zip([word, f"{word}(2)"], filter(None, readings), strict=False):
                decoder.add_word(name, phones, update=False)
        if decoder.lookup_word(word):
            words.append(word)
    return words


def _guess(word: str) -> str:
    ipa = "".join("".join(part) for part in _espeak().phonemize("en-us", word))
    return " ".join(_ARPABET[sound] for sound in _SOUND.findall(ipa))
