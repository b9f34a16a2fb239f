"""TPE search for hyperparameters. Any number of workers may share a study, and a stopped one resumes."""

from collections.abc import Callable

import optuna
from optuna.trial import TrialState

from .protocol import Budget
from .training import Hyperparameters

optuna.logging.set_verbosity(optuna.logging.ERROR)


def search(
    study: optuna.Study, objective: Callable[[Hyperparameters, int], float], budget: Budget, pooled: bool, seed: int
) -> Hyperparameters:
    """Add trials until the budget's number are complete, and return the best. `objective` gets the trial's number."""
    batch_sizes = budget.graph_batch_sizes if pooled else budget.node_batch_sizes
    if not _complete(study):  # start from the widest network that learns fastest
        first = Hyperparameters(
            budget.learning_rates[1], batch_sizes[1], budget.hidden_sizes[1], budget.l2_penalties[0]
        )
        study.enqueue_trial(first._asdict())
    while len(complete := _complete(study)) < budget.trials:
        trial = study.ask()
        # Seeded by the trial, so that workers propose different points and a resumed search repeats none.
        study.sampler = optuna.samplers.TPESampler(
            n_startup_trials=min(20, max(2, budget.trials // 2)), seed=seed + trial.number
        )
        settings = Hyperparameters(
            trial.suggest_float("learning_rate", *budget.learning_rates, log=True),
            trial.suggest_int("batch_size", *batch_sizes),
            trial.suggest_int("hidden", *budget.hidden_sizes),
            trial.suggest_float("l2", *budget.l2_penalties, log=True),
        )
        study.tell(trial, objective(settings, trial.number))
    # Trials that finish after the budget is met do not count, so every worker picks the same one.
    return Hyperparameters(**max(complete[: budget.trials], key=lambda trial: trial.values[0]).params)


def _complete(study: optuna.Study) -> list[optuna.trial.FrozenTrial]:
    trials = study.get_trials(deepcopy=False, states=[TrialState.COMPLETE])
    return sorted(trials, key=lambda trial: (trial.datetime_complete, trial.number))
