package metaheuristic

import (
	"errors"
	"fmt"
	"math"

	"idss/kb/catalog"
	"idss/kb/method"
)

// Auto marks a numeric field of Config whose value New chooses from the search space.
const Auto = -1

const (
	maxPopulation  = 10_000
	maxLoci        = 10_000_000  // total over all candidates that a run holds
	maxEnumeration = 100_000_000 // applies when Evaluations is Auto
)

// Errors for a problem that exceeds those limits.
var (
	ErrTooManyGenes      = errors.New("the candidates would have over 10 million genes in all")
	ErrTooManyCandidates = errors.New("there are over 100 million candidates to enumerate: use another method, or set evaluations")
)

// A Config holds the settings of a run, which Settings documents. Start from DefaultConfig and
// modify it through Settings, which range-checks each field.
type Config struct {
	Method        Method
	Seed          int64
	Evaluations   int64 // or Auto
	Keep          int
	Target        float64 // NaN for none
	Stagnation    int
	Population    int // or Auto
	Selection     Selection
	Fitness       Fitness
	Crossover     Crossover
	CrossoverRate float64
	MutationRate  float64 // or Auto
	Elite         int     // or Auto
	Restart       int     // or Auto
	Bits          int
	Temperature   float64 // or Auto
	Cooling       float64 // or Auto
}

// DefaultConfig returns settings that suit most problems.
func DefaultConfig() Config {
	return Config{
		Method: Genetic, Seed: 1, Evaluations: Auto, Keep: 1, Target: math.NaN(),
		Population: Auto, Selection: Tournament, Fitness: Rank,
		Crossover: AutoCrossover, CrossoverRate: 0.8, MutationRate: Auto, Elite: Auto, Restart: Auto,
		Temperature: Auto, Cooling: Auto,
	}
}

// Settings returns the settings bound to the fields of c.
func (c *Config) Settings() []method.Setting {
	return []method.Setting{
		method.BindChoice(&c.Method, "method", ListMethods(), catalog.DescribeSearchMethod),
		method.BindInt(&c.Seed, "seed", 0, math.MaxInt64, catalog.DescribeOptimizerSeed),
		allowKeyword("auto", &c.Evaluations, Auto, method.BindInt(&c.Evaluations, "evaluations", 1, 1e15,
			catalog.DescribeEvaluations)),
		method.BindInt(&c.Keep, "keep", 1, 1000, catalog.DescribeKeep),
		allowKeyword("none", &c.Target, math.NaN(), method.BindFloat(&c.Target, "target", math.Inf(-1), math.Inf(1),
			catalog.DescribeTarget)),
		method.BindInt(&c.Stagnation, "stagnation", 0, math.MaxInt32,
			catalog.DescribeStagnation),
		allowKeyword("auto", &c.Population, Auto, method.BindInt(&c.Population, "population", 1, maxPopulation,
			catalog.DescribePopulation)),
		method.BindChoice(&c.Selection, "selection", []Selection{Tournament, Roulette, Universal, Local, Truncation, ExpectedValue},
			catalog.DescribeSelection),
		method.BindChoice(&c.Fitness, "fitness", []Fitness{Rank, Proportional}, catalog.DescribeFitness),
		method.BindChoice(&c.Crossover, "crossover", []Crossover{AutoCrossover, OnePoint, TwoPoint, Uniform, Order, PartiallyMapped},
			catalog.DescribeCrossover),
		method.BindFloat(&c.CrossoverRate, "pc", 0, 1, catalog.DescribeCrossoverRate),
		allowKeyword("auto", &c.MutationRate, Auto, method.BindFloat(&c.MutationRate, "pm", 0, 1,
			catalog.DescribeMutationRate)),
		allowKeyword("auto", &c.Elite, Auto, method.BindInt(&c.Elite, "elite", 0, maxPopulation,
			catalog.DescribeElite)),
		allowKeyword("auto", &c.Restart, Auto, method.BindInt(&c.Restart, "restart", 0, math.MaxInt32,
			catalog.DescribeRestart)),
		method.BindInt(&c.Bits, "bits", 0, 48,
			catalog.DescribeBits),
		allowKeyword("auto", &c.Temperature, Auto, method.BindFloat(&c.Temperature, "temperature", 0, 1e15,
			catalog.DescribeTemperature)),
		allowKeyword("auto", &c.Cooling, Auto, method.BindFloat(&c.Cooling, "cooling", 0, 1, catalog.DescribeCooling)),
	}
}

// allowKeyword wraps setting so that it also accepts keyword, which stores special in field.
func allowKeyword[T int | int64 | float64](keyword string, field *T, special T, setting method.Setting) method.Setting {
	get, set := setting.Get, setting.Set
	setting.Get = func() string {
		if *field == special || math.IsNaN(float64(*field)) && math.IsNaN(float64(special)) {
			return keyword
		}
		return get()
	}
	setting.Set = func(text string) error {
		if text == keyword {
			*field = special
		} else if settingErr, isInvalid := errors.AsType[method.SettingError](set(text)); isInvalid {
			settingErr.Constraint = catalog.ExpectAlternative.Fill(settingErr.Constraint, keyword)
			return settingErr
		}
		return nil
	}
	return setting
}

// resolveAuto returns c with Auto replaced by values that suit s, and an error if the run would be
// too large.
func (c Config) resolveAuto(s *layout) (Config, error) {
	candidateCount, err := c.Method.findSpec().resolveConfig(&c, s)
	if err == nil && s.locusCount > maxLoci/(candidateCount+c.Keep) {
		err = fmt.Errorf("%w: %d each, and a run holds %d; lower population or keep", ErrTooManyGenes, s.locusCount, candidateCount+c.Keep)
	}
	c.Elite = min(replaceAuto(c.Elite, c.Population), c.Population)
	return c, err
}

func replaceAuto[T int | int64](n, fallback T) T {
	if n == Auto {
		return fallback
	}
	return n
}

// estimateNeighborhoodSize returns the approximate number of distinct small mutations of a
// candidate.
func (s *layout) estimateNeighborhoodSize() float64 {
	n := 45 * float64(len(s.Genes))
	for _, length := range s.PermutationLengths {
		n += float64(length) * float64(length)
	}
	return n
}

// defaultBudget returns the number of evaluations to use when Evaluations is Auto.
func (s *layout) defaultBudget() int64 {
	return int64(min(30_000+120*s.estimateNeighborhoodSize(), 50*s.size, 1_000_000))
}

// defaultStallLimit returns the number of steps without improvement before a restart: enough to
// try most small mutations at candidatesPerStep each.
func (s *layout) defaultStallLimit(candidatesPerStep int) int {
	return 50 + int(3*s.estimateNeighborhoodSize())/candidatesPerStep
}
