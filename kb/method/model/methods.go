package model

import (
	"fmt"
	"math"
	"slices"

	"idss/kb/catalog"
	"idss/kb/method"
	"idss/kb/method/classic"
	"idss/kb/method/neural"
	"idss/kb/method/scorecard"
	"idss/kb/method/tree"
)

// A Method names a learning algorithm.
type Method string

// Learning methods.
const (
	Tree        Method = "tree"
	Scorecard   Method = "scorecard"
	Linear      Method = "linear"
	Backprop    Method = "backprop"
	Perceptron  Method = "perceptron"
	Hopfield    Method = "hopfield"
	BAM         Method = "bam"
	Boltzmann   Method = "boltzmann"
	ART         Method = "art"
	Competitive Method = "competitive"
)

// A methodSpec describes one learning method.
type methodSpec struct {
	name         Method
	title        catalog.Message
	capabilities capability
	// setDefaults and bindSettings handle the method's own part of a Config, and may be nil.
	// Settings enter a model's fingerprint, so changing either invalidates stored models.
	setDefaults  func(*Config)
	bindSettings func(*Config) []method.Setting
	// start sets the run and newPredictor fields of a Training.
	start        func(*Training) error
	newPredictor func() predictor // returns an empty predictor to decode into
}

type capability uint8

const (
	canCluster capability = 1 << iota
	canRecall
	canPredictProbability
	canRegress
	canOmitTarget
)

// methodSpecs is the registry of methods, with the default first. Knowledge files, commands,
// screens and storage all read it.
var methodSpecs = []methodSpec{{
	name: Tree, title: catalog.MethodTree, capabilities: canPredictProbability | canRegress,
	setDefaults:  func(config *Config) { config.tree = tree.DefaultConfig() },
	bindSettings: func(config *Config) []method.Setting { return config.tree.Settings() },
	start:        (*Training).startTree, newPredictor: func() predictor { return &treePredictor{} },
}, {
	name: Scorecard, title: catalog.MethodScorecard, capabilities: canPredictProbability,
	setDefaults:  func(config *Config) { config.scorecard = scorecard.DefaultConfig() },
	bindSettings: func(config *Config) []method.Setting { return config.scorecard.Settings() },
	start:        (*Training).startScorecard, newPredictor: func() predictor { return &scorecardPredictor{} },
}, {
	name: Linear, title: catalog.MethodLinearRegression, capabilities: canRegress,
	start: (*Training).startLinear, newPredictor: func() predictor { return &LinearModel{} },
}, {
	name: Backprop, title: catalog.MethodBackprop, capabilities: canPredictProbability | canRegress,
	setDefaults:  func(config *Config) { config.network = networkConfig{neural.DefaultConfig(), 0.1, scalingStandard} },
	bindSettings: func(config *Config) []method.Setting { return config.network.bindSettings() },
	start:        (*Training).startNetwork, newPredictor: func() predictor { return &networkPredictor{} },
}, {
	name: Perceptron, title: catalog.MethodPerceptron,
	setDefaults:  func(config *Config) { config.network = networkConfig{neural.PerceptronConfig(), 0, scalingStandard} },
	bindSettings: func(config *Config) []method.Setting { return config.network.bindSettings() },
	start:        (*Training).startNetwork, newPredictor: func() predictor { return &networkPredictor{} },
}, {
	name: Hopfield, title: catalog.MethodHopfield, capabilities: canRecall | canOmitTarget,
	setDefaults:  disableHoldout,
	start:        (*Training).startHopfield,
	newPredictor: func() predictor { return &memoryPredictor[*classic.Hopfield]{Net: &classic.Hopfield{}} },
}, {
	name: BAM, title: catalog.MethodBAM, capabilities: canRecall,
	setDefaults:  disableHoldout,
	start:        (*Training).startBAM,
	newPredictor: func() predictor { return &memoryPredictor[*classic.BAM]{Net: &classic.BAM{}} },
}, {
	name: Boltzmann, title: catalog.MethodBoltzmann, capabilities: canRecall | canPredictProbability | canOmitTarget,
	setDefaults:  func(config *Config) { config.boltzmann = classic.DefaultBoltzmannConfig() },
	bindSettings: func(config *Config) []method.Setting { return config.boltzmann.Settings() },
	start:        (*Training).startBoltzmann, newPredictor: func() predictor { return &boltzmannPredictor{} },
}, {
	name: ART, title: catalog.MethodART, capabilities: canCluster | canOmitTarget,
	setDefaults:  func(config *Config) { config.art = classic.DefaultARTConfig() },
	bindSettings: func(config *Config) []method.Setting { return config.art.Settings() },
	start:        (*Training).startART,
	newPredictor: func() predictor { return &clusterPredictor[*classic.ART]{Net: &classic.ART{}} },
}, {
	name: Competitive, title: catalog.MethodCompetitive, capabilities: canCluster | canOmitTarget,
	setDefaults:  func(config *Config) { config.competitive = classic.DefaultCompetitiveConfig() },
	bindSettings: func(config *Config) []method.Setting { return config.competitive.Settings() },
	start:        (*Training).startCompetitive,
	newPredictor: func() predictor { return &clusterPredictor[*classic.Competitive]{Net: &classic.Competitive{}} },
}}

// A Config is a method with its settings. Copies are independent.
type Config struct {
	method          Method
	seed            int64
	heldOutFraction float64

	tree        tree.Config
	scorecard   scorecard.Config
	network     networkConfig
	boltzmann   classic.BoltzmannConfig
	art         classic.ARTConfig
	competitive classic.CompetitiveConfig
}

// NewConfig returns the default configuration of m, or an error if m is unknown.
func NewConfig(m Method) (Config, error) {
	if !slices.Contains(ListMethods(), m) {
		return Config{}, fmt.Errorf("there is no method %q; choose from %v", m, ListMethods())
	}
	config := Config{method: m, seed: 1, heldOutFraction: 0.2}
	if setDefaults := m.findSpec().setDefaults; setDefaults != nil {
		setDefaults(&config)
	}
	return config, nil
}

// WithMethod returns the default configuration of m, a valid method, with the split of c.
func (c Config) WithMethod(m Method) Config {
	config, _ := NewConfig(m)
	config.seed = c.seed
	config.heldOutFraction = c.heldOutFraction
	return config
}

// Method returns the method passed to NewConfig.
func (c Config) Method() Method { return c.method }

// Settings returns the settings of c's method, bound to the fields of c.
func (c *Config) Settings() []method.Setting {
	settings := []method.Setting{method.BindInt(&c.seed, "seed", math.MinInt64, math.MaxInt64, catalog.DescribeModelSeed)}
	if !c.method.IsClustering() {
		settings = append(settings, method.BindFloat(&c.heldOutFraction, "held_out", 0, 0.9, catalog.DescribeHeldOut))
	}
	if bindSettings := c.method.findSpec().bindSettings; bindSettings != nil {
		settings = append(settings, bindSettings(c)...)
	}
	return settings
}

// ListMethods returns all methods, with the default first.
func ListMethods() (methods []Method) {
	for _, spec := range methodSpecs {
		methods = append(methods, spec.name)
	}
	return methods
}

// ListMethodNames returns the result of ListMethods as strings.
func ListMethodNames() (names []string) {
	for _, spec := range methodSpecs {
		names = append(names, string(spec.name))
	}
	return names
}

// findSpec returns the registry entry of m, or a zero methodSpec if there is none.
func (m Method) findSpec() methodSpec {
	for i := range methodSpecs {
		if methodSpecs[i].name == m {
			return methodSpecs[i]
		}
	}
	return methodSpec{}
}

func (m Method) hasCapability(mask capability) bool { return m.findSpec().capabilities&mask != 0 }

// Title returns the display name of m.
func (m Method) Title() catalog.Message { return m.findSpec().title }

// IsClustering reports whether m ignores the target and Predict returns a cluster index. Other
// methods predict only if trained with a target.
func (m Method) IsClustering() bool { return m.hasCapability(canCluster) }

// IsAssociative reports whether m is an associative memory, which supports Recall.
func (m Method) IsAssociative() bool { return m.hasCapability(canRecall) }

// IsProbabilistic reports whether m supports PredictProbability for a categorical target.
func (m Method) IsProbabilistic() bool { return m.hasCapability(canPredictProbability) }

// NeedsTarget reports whether m requires a target column.
func (m Method) NeedsTarget() bool { return !m.hasCapability(canOmitTarget) }

// SupportsRegression reports whether m accepts a numeric target.
func (m Method) SupportsRegression() bool { return m.hasCapability(canRegress) }

// ignoresUnknowns reports whether m skips missing inputs, rather than treating missingness as a
// feature.
func (m Method) ignoresUnknowns() bool { return m.hasCapability(canRecall | canCluster) }
