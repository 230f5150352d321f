"""The words that decide a fact. Rewording swaps the others freely; a change in one of these is news."""

import numpy as np
from numpy.typing import NDArray

from ordering.text.tokens import Tokens

PLAIN, NAME, FIGURE, NEGATION, QUANTITY, OUTCOME = range(6)

NEGATIONS = "not no never nor cannot without neither none t не нет ни без никто никогда"  # "t" ends "don't"
QUANTITIES = """
    one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty dozen dozens hundred
    hundreds thousand thousands million billion trillion mln bln half first second third fourth today yesterday tomorrow
    один одна одного два две двое двух три трое трех четыре четверо пять пятеро шесть семь восемь девять десять сто
    тысяч тысячи тыс миллион миллионов млн миллиард миллиардов млрд трлн сегодня вчера завтра января февраля марта
    апреля мая июня июля августа сентября октября ноября декабря понедельник вторник среду четверг пятницу субботу
    воскресенье
"""
OUTCOMES = """
    up down rose fell rise fall rises falls gained lost gain loss profit surplus deficit raised lowered raises cut cuts
    higher lower increase decrease increased decreased above below buy sell bought sold won win approved rejected
    approves rejects accepted denied confirmed guilty innocent convicted acquitted opened closed open shut reopened
    killed injured dead alive died survived allowed banned before after
    вырос выросла выросли упал упала упали снизился снизилась снизились повысил понизил снизил повысила снизила рост
    падение прибыль убыток выше ниже купил продал одобрил отклонил утвердил отменил подтвердил опроверг открыт закрыт
    открыли закрыли погибли погиб ранены ранен пострадали выиграл проиграл разрешил запретил виновным невиновным
"""
KIND_OF = {
    word: kind
    for words, kind in ((NEGATIONS, NEGATION), (QUANTITIES, QUANTITY), (OUTCOMES, OUTCOME))
    for word in words.split()
}


def kinds_of(spelled: Tokens, words: Tokens) -> NDArray[np.uint8]:
    """The kind of each token, from the same tokens as spelled and as normalised."""
    by_word = np.array([FIGURE if word.isdigit() else KIND_OF.get(word, PLAIN) for word in words.vocabulary], np.uint8)
    capital = np.array([word[0].isupper() for word in spelled.vocabulary], bool)
    word_of = np.zeros(len(capital), np.int64)
    word_of[spelled.ids] = words.ids
    # A capital that opens a sentence shows a name only if the word is never written small.
    ever_small = np.bincount(word_of, ~capital, len(by_word)) > 0
    inside, opening = (
        np.where(name & (by_word[word_of] == PLAIN), NAME, by_word[word_of]) for name in (capital, ~ever_small[word_of])
    )
    table = np.stack([inside, opening], axis=1).astype(np.uint8)
    return table[spelled.ids, spelled.opens_sentence.view(np.uint8)]
