package model

import "idss/kb/method/classic"

// A clusterNetwork assigns patterns to clusters.
type clusterNetwork interface {
	AssignCluster(pattern []float64) int
	Count() int
	IsValid(units int) bool
}

// clusterPredictor is the predictor for ART and competitive learning.
type clusterPredictor[N clusterNetwork] struct {
	Net    N
	Coding rowEncoding
}

func (t *Training) startART() error {
	c := newRangeEncoding(t.template.Inputs)
	patterns, err := c.encodePatterns(t.data, t.trainingRows, maxNetworkUnits)
	if err == nil {
		run := classic.TrainART(t.config.art, patterns)
		t.run = t.newARTRun(run, c, patterns)
		t.newPredictor = func() predictor { return &clusterPredictor[*classic.ART]{run.Network(), c} }
	}
	return err
}

func (t *Training) startCompetitive() error {
	c := newRangeEncoding(t.template.Inputs)
	patterns, err := c.encodePatterns(t.data, t.trainingRows, maxNetworkUnits)
	if err == nil {
		run := classic.TrainCompetitive(t.config.competitive, patterns, uint64(t.config.seed))
		t.run = t.newCompetitiveRun(run, c, patterns)
		t.newPredictor = func() predictor { return &clusterPredictor[*classic.Competitive]{run.Network(), c} }
	}
	return err
}

func (c *clusterPredictor[N]) predict(row []float64) float64 {
	return float64(c.Net.AssignCluster(c.Coding.encodePattern(row)))
}

func (c *clusterPredictor[N]) countClusters() int { return c.Net.Count() }

func (c *clusterPredictor[N]) isValidFor(m *Model) bool {
	return m.Target == nil && len(c.Coding) == len(m.Inputs) && c.Net.IsValid(c.Coding.countUnits())
}
