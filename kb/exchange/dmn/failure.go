package dmn

import (
	"idss/kb/catalog"
)

// A failure is the reason why a node cannot be translated. Deep inside a translation it is raised by
// fail, and catchFailure recovers it.
type failure struct{ reason catalog.Message }

func fail(reason catalog.Message) { panic(&failure{reason}) }

// catchFailure calls translate, and returns its failure or nil.
func catchFailure(translate func()) (caught *failure) {
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case *failure:
			caught = recovered
		default:
			panic(recovered)
		}
	}()
	translate()
	return nil
}
