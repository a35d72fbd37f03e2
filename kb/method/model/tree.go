package model

import "idss/kb/method/tree"

// treePredictor is the predictor for a decision tree.
type treePredictor struct{ Tree tree.Tree }

func (t *Training) startTree() error {
	toTreeColumn := func(column Column) tree.Column { return tree.Column{Values: column.Values, Levels: len(column.Levels)} }
	var inputs []tree.Column
	for _, column := range t.data.Inputs {
		inputs = append(inputs, toTreeColumn(column))
	}
	run := tree.New(t.config.tree, inputs, toTreeColumn(*t.data.Target), t.trainingRows, uint64(t.config.seed))
	t.run = run
	t.newPredictor = func() predictor { return &treePredictor{*run.Tree()} }
	return nil
}

func (p *treePredictor) predict(row []float64) float64 { return p.Tree.Predict(row).Value }

func (p *treePredictor) predictProbability(row []float64, class int) float64 {
	return p.Tree.Predict(row).Shares[class]
}

func (p *treePredictor) isValidFor(m *Model) bool {
	return p.Tree.IsValid(countLevels(m.Inputs), m.countClasses())
}

// GetTreeRun returns the run that grows a decision tree, or nil for any other method.
func (t *Training) GetTreeRun() *tree.Run {
	run, _ := t.run.(*tree.Run)
	return run
}
