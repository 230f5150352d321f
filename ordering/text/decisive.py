"""The words that decide a fact. Rewording swaps the others freely; a change in one of these is news."""

PLAIN, NAME, FIGURE, NEGATION, QUANTITY, OUTCOME = range(6)

NEGATIONS = "not no never nor cannot without neither none t не нет ни без никто никогда"  # "t" ends "don't"
QUANTITIES = """
    one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty dozen dozens hundred
    hundreds thousand thousands million billion trillion mln bln half first second third fourth today yesterday tomorrow
    один одна одного два две двое двух три трое трех четыре четверо пять пятеро шесть семь восемь девять десять сто
    тысяч тысячи тыс миллион миллионов млн миллиард миллиардов млрд трлн сегодня вчера завтра января февраля марта
    апреля мая июня июля августа сентября октября ноября декабря понедельник вторник среду четверг пятницу субботу
    воскресенье понедельника вторника среды четверга пятницы субботы воскресенья
    hours days weeks months years dollars euros pounds рублей долларов евро часов дней недель месяцев лет
"""
OUTCOMES = """
    up down rose fell rise fall rises falls gained lost gain loss profit surplus deficit raised lowered raises cut cuts
    higher lower increase decrease increased decreased above below buy sell bought sold won win approved rejected
    approves rejects accepted denied confirmed guilty innocent convicted acquitted opened closed open shut reopened
    released charged killed injured dead alive died survived allowed banned before after
    вырос выросла выросли упал упала упали снизился снизилась снизились повысил понизил снизил повысила снизила рост
    падение прибыль убыток выше ниже купил продал одобрил отклонил утвердил отменил подтвердил опроверг открыт закрыт
    открыли закрыли погибли погиб ранены ранен пострадали выиграл проиграл разрешил запретил виновным невиновным
"""
KIND_OF = {
    word: kind
    for words, kind in ((NEGATIONS, NEGATION), (QUANTITIES, QUANTITY), (OUTCOMES, OUTCOME))
    for word in words.split()
}
