"""Algorithms 1 and 2 and equation 1 of the paper, line for line, for graphs listed in the same order."""

from itertools import combinations
from math import exp, log


def visual_relationships(layout):
    """Each relationship as ((class, box), (class, box)); a box is its centre and size, as fractions."""

    def visual(index):
        x, y, w, h = layout.boxes[index]
        box = (x + w / 2) / layout.width, (y + h / 2) / layout.height, w / layout.width, h / layout.height
        return layout.graph.classes[index], box

    return [(visual(subject), visual(target)) for subject, _, target in layout.graph.relationships]


def shifted(box, shift):
    return box[0] + shift[0], box[1] + shift[1], box[2], box[3]


def passes(box, true_box, threshold):
    (x, y, w, h), (true_x, true_y, true_w, true_h) = box, true_box
    if w <= 0 or h <= 0:
        return False
    across = min(x + w / 2, true_x + true_w / 2) - max(x - w / 2, true_x - true_w / 2)
    down = min(y + h / 2, true_y + true_h / 2) - max(y - h / 2, true_y - true_h / 2)
    shared = max(across, 0) * max(down, 0)
    return shared / (w * h + true_w * true_h - shared) >= threshold - 1e-9


def unigram_accuracy(predicted, reference, threshold):
    count = 0
    for (subject, target), (true_subject, true_target) in zip(predicted, reference, strict=True):
        if subject[0] == true_subject[0] and target[0] == true_target[0]:
            shift = true_subject[1][0] - subject[1][0], true_subject[1][1] - subject[1][1]
            subject_passes = passes(shifted(subject[1], shift), true_subject[1], threshold)
            target_passes = passes(shifted(target[1], shift), true_target[1], threshold)
            count += subject_passes and target_passes
    return count / len(reference)


def ngram_accuracy(predicted, reference, threshold, n):
    count, subsets = 0, list(combinations(range(len(reference)), n))
    for subset in subsets:
        shift = [
            sum(reference[i][0][1][axis] for i in subset) / n - sum(predicted[i][0][1][axis] for i in subset) / n
            for axis in (0, 1)
        ]
        for i in subset:
            (name, box), (true_name, true_box) = predicted[i][0], reference[i][0]
            if not passes(shifted(box, shift), true_box, threshold) or name != true_name:
                break
        else:
            count += 1
    return count / len(subsets)


def accuracies(layout, reference, threshold):
    predicted, true = visual_relationships(layout), visual_relationships(reference)
    longer = [ngram_accuracy(predicted, true, threshold, n) for n in range(2, min(3, len(true)) + 1)]
    return [unigram_accuracy(predicted, true, threshold), *longer]


def sleu(layout, references, threshold):
    each = [accuracies(layout, reference, threshold) for reference in references]
    return max(exp(sum(log(p) / len(ps) for p in ps)) if all(ps) else 0.0 for ps in each)
