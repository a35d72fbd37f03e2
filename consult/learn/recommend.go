package learn

import (
	"cmp"
	"context"

	"idss/kb/method"
	"idss/kb/method/model"
)

// A Recommendation says that a scorecard ranks the held-out rows better than the trained tree does.
type Recommendation struct{ ScorecardAUC, TreeAUC float64 }

// RecommendScorecard trains a scorecard with the same held-out rows as t, if that is a finished tree for two
// classes. It returns nil unless the scorecard is better than both the tree and guessing.
func (t *TrainedModel) RecommendScorecard(ctx context.Context) *Recommendation {
	const minGain = 0.005
	treeScore := t.training.Model().Report.HeldOut
	if t.training.Config().Method() != model.Tree || !treeScore.HasRanking || !t.IsFinished() {
		return nil
	}
	training, err := model.Train(t.training.Config().WithMethod(model.Scorecard), t.spec.Data)
	for err == nil && training.Progress().StopReason == method.Running {
		err = cmp.Or(training.Step(), ctx.Err())
	}
	if err != nil || training.Model().IsNoBetterThanBaseline() || training.Model().Report.HeldOut.AUC < treeScore.AUC+minGain {
		return nil
	}
	return &Recommendation{training.Model().Report.HeldOut.AUC, treeScore.AUC}
}
