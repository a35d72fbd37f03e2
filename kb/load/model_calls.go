package load

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/jobspec"
	"idss/kb/syntax"
	"idss/kb/typo"
	"idss/kb/value"
)

var predictionUsage = map[jobspec.PredictionKind]string{jobspec.PredictValue: "predict(model)", jobspec.PredictProbability: "chance(model, 'class')", jobspec.RecallInput: "recall(model, 'input')"}

// checkModelCall type-checks a call of predict, chance or recall.
func (s scope) checkModelCall(checker *formula.Checker, call *formula.Node) *formula.Node {
	query := jobspec.PredictionKind(call.Name)
	if len(call.Args) != 2 && query != jobspec.PredictValue || len(call.Args) != 1 && query == jobspec.PredictValue {
		return checker.Errorf(call, "write this as %s", predictionUsage[query])
	}
	m := s.findModel(call.Args[0].NameOrText())
	if m == nil {
		var names []string
		for _, m := range s.models {
			names = append(names, m.Fact.Name)
		}
		return checker.Errorf(call.Args[0], "there is no [models.%s]%s", call.Args[0].NameOrText(), typo.FormatSuggestion(call.Args[0].NameOrText(), names))
	}
	if m.table == nil || m.target != nil && s.resolveModelTarget(m) == nil {
		return &formula.Node{}
	}
	prediction := &jobspec.Prediction{Model: m.Model, Kind: query, Type: numberType}
	errorCount := len(checker.Errors)
	knowns := s.resolveModelArguments(checker, call, m, prediction)
	if len(checker.Errors) == errorCount {
		m.checkQuery(checker, call, prediction)
	}
	if len(checker.Errors) > errorCount {
		return &formula.Node{}
	}
	args := slices.Concat([]*formula.Node{formula.NewFactRef(m.Fact)}, prediction.Inputs, knowns)
	return &formula.Node{Kind: formula.ExtensionCall, Args: args, Extension: prediction, Type: prediction.Type}
}

// resolveModelArguments resolves the inputs of decl to facts in this scope and appends them to
// prediction.Inputs. It returns, for each, a formula that is true if the input is known.
func (s scope) resolveModelArguments(checker *formula.Checker, call *formula.Node, decl *modelDecl, prediction *jobspec.Prediction) (knowns []*formula.Node) {
	var facts []*kb.Fact
	for i, name := range decl.inputs {
		fact, _ := s.Lookup(name.Text).(*kb.Fact)
		if fact == nil {
			checker.Errorf(call, "the model's input %q must also be a fact here%s", name.Text, typo.FormatSuggestion(name.Text, s.ListNames(nil)))
			return nil
		}
		input := formula.NewCrispRef(fact)
		known := formula.NewConstant(value.True, boolType)
		if input.Type.Kind >= value.List || decl.facts != nil && formula.NewCrispRef(decl.facts[i]).Type.Kind != input.Type.Kind {
			checker.Errorf(call, "the model's input %q must be a single value, of the same type wherever the model is called; here it is %s", fact.Name, input.Type)
			return nil
		}
		if fact.IsQuestion() {
			known = &formula.Node{Kind: formula.Known, Args: []*formula.Node{formula.NewFactRef(fact)}, Type: boolType}
		}
		facts = append(facts, fact)
		prediction.Inputs = append(prediction.Inputs, input)
		knowns = append(knowns, known)
	}
	if decl.facts == nil {
		decl.facts = facts
	}
	return knowns
}

// checkQuery reports a query that the model's method does not support, and otherwise sets
// prediction.Type and prediction.Index.
func (m *modelDecl) checkQuery(checker *formula.Checker, call *formula.Node, prediction *jobspec.Prediction) {
	switch method := m.Config.Method(); {
	case prediction.Kind == jobspec.RecallInput && !method.IsAssociative():
		checker.Errorf(call, "recall needs a hopfield, bam or boltzmann model, and this is %s", method)
	case prediction.Kind == jobspec.RecallInput:
		name := call.Args[1].NameOrText()
		prediction.Index = slices.IndexFunc(m.inputs, func(node *syntax.Node) bool { return node.Text == name })
		if prediction.Index < 0 {
			checker.Errorf(call.Args[1], "this must name one of the model's inputs")
		} else {
			prediction.Type = prediction.Inputs[prediction.Index].Type
		}
	case prediction.Kind == jobspec.PredictProbability && !method.IsProbabilistic():
		checker.Errorf(call, "chance needs a tree, scorecard, backprop or boltzmann model, and this is %s", method)
	case method.IsClustering():
	case m.Target == nil:
		checker.Errorf(call, `%s needs a model with a "target"`, prediction.Kind)
	case prediction.Kind == jobspec.PredictValue:
		prediction.Type = m.Target.Format.Type
	case m.Target.Levels == nil:
		checker.Errorf(call, `chance needs a target with classes, and %q is numeric; give that fact "choices"`, m.Target.Name)
	default:
		m.checkClass(checker, call.Args[1], prediction)
	}
}

// checkClass sets prediction.Index to the class that the constant arg names.
func (m *modelDecl) checkClass(checker *formula.Checker, arg *formula.Node, prediction *jobspec.Prediction) {
	t := m.Target.Format.Type
	class := checker.CheckAs(arg, t)
	if class.Kind == formula.BadNode {
		return
	}
	if class.IsConcrete() {
		if classIndex, ok := m.Target.Encode(t, class.Value); ok {
			prediction.Index = int(classIndex)
			return
		}
	}
	checker.Errorf(arg, "this must be one of the model's classes, as a literal%s", typo.FormatSuggestion(arg.NameOrText(), m.Target.Levels))
}
