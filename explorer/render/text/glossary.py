"""Every term that the pages use, each explained in a sentence or two."""

from typing import NamedTuple


class Term(NamedTuple):
    name: str
    # The words that it is known by, as a regular expression that Python and JavaScript read alike.
    pattern: str
    meaning: str


# Where two match at one place, the earlier wins, so a phrase comes before its words.
GLOSSARY = (
    Term(
        "The chord",
        r"(?<=, )split by",
        "Each dot on the curve is a branch. The dashed chord passes through their average by size, "
        "and the gain is the drop from the node down to it.",
    ),
    Term(
        "Gain ratio",
        r"[Gg]ain ratio",
        "The gain divided by the split information, so that a question with many answers does not win "
        "just by cutting the rows into scraps.",
    ),
    Term(
        "Split information",
        r"[Ss]plit info(?:rmation)?",
        "The entropy of the branches' sizes: high when a question makes many small groups.",
    ),
    Term(
        "Gain",
        r"[Ii]nformation gain|[Gg]ains?|[Mm]utual information",
        "How much less mixed the groups are after a question than the rows were before it. "
        "Courses write it as H(Y) − H(Y|X), also called information gain or mutual information.",
    ),
    Term(
        "Conditional entropy",
        r"H\(Y\|X\)|[Cc]onditional entropy",
        "H(Y|X) is the entropy that is left once a question is answered: the average over its branches, "
        "weighted by their rows.",
    ),
    Term(
        "Entropy",
        r"[Ee]ntropy|H(?=[ (])",
        "Entropy, H or H(Y), measures how mixed a group's answers are. It is 0 if all agree, "
        "and 1 bit for an even mix of two.",
    ),
    Term(
        "Bits",
        r"[Bb]its?|nats|hartleys",
        "The unit of entropy. One bit is what you learn from one fair yes-or-no answer. "
        "Nats and hartleys use ln and log₁₀ in place of log₂.",
    ),
    Term("p", r"p(?= =)", "The share of a group's rows that have one answer, from 0 to 1."),
    Term(
        "Gini",
        r"Gini",
        "Another measure of mixing: the chance that two rows drawn from the group have different answers.",
    ),
    Term(
        "Variance", r"[Vv]ariance", "How spread out numbers are: their mean squared distance from their mean."
    ),
    Term(
        "Impurity",
        r"[Ii]mpurity|[Cc]riteri(?:on|a)",
        "Impurity is any measure of how mixed a group is, such as entropy. The criterion is the one in use.",
    ),
    Term("Pure", r"[Pp]ure", "A group is pure when all its rows have the same answer."),
    Term(
        "Target",
        r"[Tt]arget",
        "The column that the tree predicts. Courses call it Y, the label or the class.",
    ),
    Term(
        "Attribute",
        r"[Aa]ttributes?",
        "A column that the tree may ask about. Courses call it X, or a feature.",
    ),
    Term(
        "Class", r"(?<!a )[Cc]lass(?:es)?", "One of the answers that the target can have, such as yes or no."
    ),
    Term("Branch", r"[Bb]ranch(?:es)?", "One answer to a node's question, with the rows that give it."),
    Term("Root", r"[Rr]oot(?! mean)", "The node at the top, which holds every row."),
    Term("Node", r"[Nn]odes?", "A box in the tree, with the rows that reach it."),
    Term(
        "Leaf",
        r"[Ll]eaf|Leaves|(?:(?<=\d )|(?<=the )|(?<=its )|(?<=of )|(?<=more ))leaves",
        "A node that asks nothing more, and gives an answer.",
    ),
    Term("Depth", r"[Dd]epth", "How many questions lie on the longest way from the root to a leaf."),
    Term("Threshold", r"[Tt]hresholds?", "The number at which a column of numbers is cut in two."),
    Term("Greedy", r"[Gg]reedy", "Taking the best question now, with no thought for the questions after it."),
    Term(
        "Regression",
        r"[Rr]egression",
        "Predicting a number rather than a class. A leaf gives its rows' mean.",
    ),
    Term(
        "ID3",
        r"ID3",
        "The first and simplest algorithm: the highest gain wins, with a branch for each value.",
    ),
    Term("C4.5", r"C4\.5", "ID3's successor. It ranks by gain ratio, shares out rows with gaps, and prunes."),
    Term(
        "CART",
        r"CART",
        "The algorithm that always splits two ways, by Gini for classes or variance for numbers.",
    ),
    Term(
        "Training error",
        r"[Tt]raining(?: error| rows)?",
        "Training rows are those that the tree grew on. Its error on them flatters it.",
    ),
    Term(
        "Hold-out",
        r"[Hh]old-out|[Hh]eld[- ]out|[Uu]nseen rows",
        "Rows that are kept from the tree while it grows, so that they can test it fairly.",
    ),
    Term(
        "Cross-validation",
        r"[Cc]ross-validat(?:ion|ed)|[Ff]olds",
        "The rows are cut into parts, called folds. Each part in turn tests a tree grown on the others.",
    ),
    Term(
        "Overfitting",
        r"[Oo]verfit(?:s|ting)?",
        "Learning the accidents of the training rows, so that the tree does worse on new ones.",
    ),
    Term(
        "Reduced-error pruning",
        r"[Rr]educed[- ]error(?: pruning)?",
        "A branch becomes a leaf if that does no worse on rows set aside for the purpose.",
    ),
    Term(
        "Pruning penalty",
        r"(?:[Pp]runing )?[Pp]enalty per leaf|[Cc]ost[- ]complexity",
        "The price, α, of each leaf. A branch stays only if it saves more error than its leaves cost.",
    ),
    Term(
        "Pruning confidence",
        r"(?:[Pp]runing )?[Cc]onfidence",
        "C4.5 judges a leaf by a pessimistic estimate of its error. A lower confidence prunes more.",
    ),
    Term(
        "Pruning",
        r"(?:[Uu]np|[Pp])run(?:e[ds]?|ing)",
        "Cutting branches back to leaves, so that the tree is simpler and does better on new rows.",
    ),
    Term("Accuracy", r"[Aa]ccuracy", "The share of rows that the tree gets right."),
    Term(
        "Baseline",
        r"[Bb]aseline",
        "The score of always giving the commonest answer, or the mean. A tree has to beat it to be of use.",
    ),
    Term(
        "Confusion matrix",
        r"[Cc]onfusion matrix",
        "A count of the rows for each true answer and each predicted one. The diagonal is right.",
    ),
    Term(
        "Precision",
        r"[Pp]recision",
        "Of the rows that the tree puts in a class, the share that belong there.",
    ),
    Term("Recall", r"[Rr]ecall", "Of the rows that belong in a class, the share that the tree finds."),
    Term("F1", r"F1", "The harmonic mean of precision and recall. It is high only if both are."),
    Term(
        "Balanced accuracy",
        r"[Bb]alanced accuracy",
        "The mean of the classes' recalls. Of two classes, always predicting one scores 50%.",
    ),
    Term(
        "Brier score",
        r"Brier score",
        "The mean squared error of the predicted probabilities. Lower is better, and 0 is perfect.",
    ),
    Term(
        "Class weights",
        r"[Cc]lass weights",
        "How much a row of each class counts in training. Balanced gives every class the same total weight.",
    ),
    Term(
        "Decision threshold",
        r"[Dd]ecision threshold",
        "The probability from which a row is predicted positive. Lower finds more, with more false alarms.",
    ),
    Term(
        "ROC",
        r"ROC|AUC",
        "The ROC curve sets the share of a class that is found against the false alarms. "
        "AUC is the area under it: 1 is perfect, and 0.5 is guessing.",
    ),
    Term("RMSE", r"RMSE|[Rr]oot mean squared error", "The typical size of a miss, in the target's own unit."),
    Term(
        "R²",
        r"R²",
        "The share of the target's variance that the tree explains: 1 is perfect, and 0 is the mean.",
    ),
    Term(
        "Standard error",
        r"[Ss]tandard error",
        "How far a score would typically move if it were measured again on other rows.",
    ),
    Term(
        "Importance",
        r"[Ii]mportance",
        "How much a tree relies on a column: the rise in its test loss when the column is shuffled, "
        "or the column's share of the impurity that the splits remove.",
    ),
    Term(
        "Resampling",
        r"[Rr]esampl(?:e[ds]?|ing)|[Bb]agging",
        "Drawing the rows again at random, some twice and some never. Letting such trees vote is bagging.",
    ),
    Term("One-hot", r"[Oo]ne-hot", "A row of zeros with a single 1, which marks the right answer."),
)
