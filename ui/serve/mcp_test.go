package serve

import (
	"encoding/json"
	"io"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestMCPAgreesWithHTTP(t *testing.T) {
	s := startTestServer(t)
	serverInput, clientOutput := io.Pipe()
	clientInput, serverOutput := io.Pipe()
	config := newTestConfig(t).config
	go func() { serverOutput.CloseWithError(RunMCP(t.Context(), serverInput, serverOutput, config, "test")) }()
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: clientInput, Writer: clientOutput}, nil)
	requireNoError(t, err)
	defer client.Close()
	const answers = `"answers": {"score": 700, "amount": 0.1000000000000000000001}`
	for _, test := range []struct {
		tool, arguments    string
		method, path, body string
		status             int
	}{
		{"list_bases", `{}`, "GET", "/v1/bases", "", 200},
		{"describe_base", `{"base": "policy"}`, "GET", "/v1/bases/policy", "", 200},
		{"run", `{"base": "policy"}`, "POST", runPath, "{}", 200},
		{"run", `{"base": "policy", ` + answers + `}`, "POST", runPath, "{" + answers + "}", 200},
		{"run", `{"answers": {"score": 1}, "base": "policy"}`, "POST", runPath, `{"answers":{"score":1}}`, 422},
		{"describe_base", `{"base": "other", "lang": "zh"}`, "GET", "/v1/bases/other?lang=zh", "", 404},
		{"run", `{"base": "policy", "lang": "zh", "goals": ["other"]}`, "POST", runPath, `{"lang": "zh", "goals": ["other"]}`, 422},
		{"run", `{"base": "other"}`, "POST", "/v1/bases/other/run", "", 404},
	} {
		result, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: test.tool, Arguments: json.RawMessage(test.arguments)})
		requireNoError(t, err)
		actual, expected := result.Content[0].(*mcp.TextContent).Text, s.call("ann", test.method, test.path, test.body, test.status)
		if actual != expected || result.IsError != (test.status != 200) {
			t.Errorf("%s(%s) = %s with IsError %t, expected %s", test.tool, test.arguments, actual, result.IsError, expected)
		}
	}
}
