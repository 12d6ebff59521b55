"""The names that people give to the thing they predict. Each pattern is matched against `name_words`."""

import re

# The name says that the column is the answer, whatever the subject.
ANSWER = re.compile(
    r"(.* )?(target|label|outcome|diagnosis|prognosis|decision|species)"
    r"|(target|class|label) (\w|label|name|variable|value|attribute)"
    r"|y|class|classes|classification|response|result|answer|output|disease"
    r"|clase|classe|klasse|klasa|kelas|sınıf|класс|ziel|cible|objetivo|alvo|etiqueta"
    r"|resultado|résultat|risultato|ergebnis|hasil|результат|diagnóstico|diagnose|decisión|keputusan"
    r"|类别|分类|标签|结果|類別|分類|結果|ラベル|클래스|결과"
)
# Something that happens or not. It is a clue only in a column of a few values.
EVENT = re.compile(
    r"\b(surviv\w+|died|death|churn\w*|attrition|exited|default(ed)?|fraud\w*|spam|bankrupt\w*"
    r"|purchased?|buys?|bought|subscribed|clicked|converted|cancell?(ed|ation)|admit(ted)?|accept(ed|ance)?"
    r"|approv(ed|al)|den(y|ied)|hired|passed|play|won|edible|edibility|poisonous|malignant|disease|stroke)\b"
    r"|^left$|loan status$"
)
# A name for a sort of thing, which describes a row as often as it classifies it.
SORT = re.compile(r"(.* )?(class|status|risk)|type|category|kind|variety|grade")
# An amount that others are usually thought to explain.
AMOUNT = re.compile(
    r"((sale|selling|house|home|median|total|final) )*(price|value|salary|wage|sales|profit|revenue)"
    r"|charges|expenses|tip|mpg|quality|yield|strength"
)
# What is known of a row beforehand: who, when and where. Or a word in passing.
BACKGROUND = re.compile(
    r"sex|gender|age|race|year|month|day|weekday|season|country|state|city|lat|latitude|lon|long|longitude"
    r"|remarks?|comments?|notes"
)
