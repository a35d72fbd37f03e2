package i18n

import (
	"cmp"
	"slices"
	"strings"

	"idss/kb/catalog"
	"idss/kb/method"
	"idss/kb/method/metaheuristic"
	"idss/kb/method/search"
	"idss/kb/value"
)

// FormatSettingTitle returns the display name of setting.
func (p Printer) FormatSettingTitle(setting method.Setting) string {
	return p.Sprintf(settingTitles[setting.Name])
}

// FormatSettingChoices lists the valid values of setting, each with its translation in Chinese.
func (p Printer) FormatSettingChoices(setting method.Setting) string {
	choices := slices.Clone(setting.Choices)
	for i, name := range choices {
		if meaning := translateChoice(name); p.Lang == value.Chinese && meaning != "" {
			choices[i] += "（" + meaning + "）"
		}
	}
	return strings.Join(choices, p.Sprintf(catalog.JoinSeparator))
}

// translateChoice returns the Chinese for the setting value name, or "".
func translateChoice(name string) string {
	for _, choice := range catalog.SettingChoices {
		if choice.English() == name {
			return choice[value.Chinese]
		}
	}
	return cmp.Or(OptimizerNames[metaheuristic.Method(name)][value.Chinese], SearchMethodNames[search.Method(name)][value.Chinese])
}

// DescribeSetting returns the localized description of setting.
func (p Printer) DescribeSetting(setting method.Setting) string {
	return p.Sprintf(setting.Description)
}

// FormatSettingError states the constraint that the setting called name must satisfy.
func (p Printer) FormatSettingError(name string, settingErr method.SettingError) string {
	return p.Sprintf(catalog.SettingWithConstraint.Fill(name, settingErr.Constraint))
}

var settingTitles = map[string]catalog.Message{
	"method":      catalog.SettingMethod,
	"seed":        catalog.SettingSeed,
	"evaluations": catalog.SettingEvaluations,
	"keep":        catalog.SettingKeep,
	"target":      catalog.SettingTarget,
	"stagnation":  catalog.SettingStagnation,
	"population":  catalog.SettingPopulation,
	"selection":   catalog.SettingSelection,
	"fitness":     catalog.SettingFitness,
	"crossover":   catalog.SettingCrossover,
	"pc":          catalog.SettingCrossoverRate,
	"pm":          catalog.SettingMutationRate,
	"elite":       catalog.SettingElite,
	"restart":     catalog.SettingRestart,
	"bits":        catalog.SettingBits,
	"temperature": catalog.SettingTemperature,
	"cooling":     catalog.SettingCooling,
	"depth":       catalog.SettingDepth,
	"held_out":    catalog.SettingHeldOut,
	"bins":        catalog.SettingBins,
	"leaves":      catalog.SettingLeaves,
	"support":     catalog.SettingSupport,
	"validation":  catalog.SettingValidation,
	"scaling":     catalog.SettingScaling,
	"hidden":      catalog.SettingHidden,
	"activation":  catalog.SettingActivation,
	"loss":        catalog.SettingLoss,
	"optimiser":   catalog.SettingOptimizer,
	"rate":        catalog.SettingRate,
	"decay":       catalog.SettingDecay,
	"batch":       catalog.SettingBatch,
	"order":       catalog.SettingOrder,
	"weights":     catalog.SettingWeights,
	"biases":      catalog.SettingBiases,
	"epochs":      catalog.SettingEpochs,
	"patience":    catalog.SettingPatience,
	"min_change":  catalog.SettingMinChange,
	"error_rate":  catalog.SettingErrorRate,
	"vigilance":   catalog.SettingVigilance,
	"clusters":    catalog.SettingClusters,
}
