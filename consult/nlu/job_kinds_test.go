package nlu_test

import _ "idss/consult/job/builtin" // the test bases declare jobs
