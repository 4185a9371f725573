package cli

import (
	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/store"
)

// S3Flags are the flags of every command that may reach S3. Their variables are
// spelled out, since kong would write S_3.
type S3Flags struct {
	Endpoint string `name:"s3-endpoint" env:"TIRADA_S3_ENDPOINT" placeholder:"URL" help:"The S3 server, for s3:// locations. Keys come from AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_SESSION_TOKEN, or else from AWS_PROFILE."`
	Region   string `name:"s3-region" env:"TIRADA_S3_REGION" placeholder:"NAME" help:"The bucket's region, if not AWS_REGION."`
	CAFile   string `name:"s3-ca" env:"TIRADA_S3_CA" placeholder:"FILE" help:"A PEM file with the authority of the server's certificate."`
	IAM      bool   `name:"s3-iam" env:"TIRADA_S3_IAM" help:"Take keys from the IAM role of the pod, task or instance."`
}

// App returns the application, with these flags for its storage.
func (f S3Flags) App() app.App {
	return app.App{Kinds: kinds.All(), S3: store.S3Options(f), Notation: problem.Flags}
}
