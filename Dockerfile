# One image holds all five commands:
#
#   docker build -t tirada:local .
#   docker run --rm -u "$(id -u)" -v "$PWD:/work" tirada:local producer bingo --series 100

FROM --platform=$BUILDPLATFORM docker.io/library/golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
# What --version prints.
ARG VERSION
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH go build -trimpath -o /rootfs/usr/local/bin/ \
    -ldflags="-s -w -X github.com/tirada/tirada/internal/cli.stamp=$VERSION" \
    ./cmd/... ./deploy/healthcheck
RUN install -D -m 644 /etc/ssl/certs/ca-certificates.crt /rootfs/etc/ssl/certs/ca-certificates.crt \
 && install -m 644 LICENSE FONT-LICENSES /rootfs/ \
 && install -d -m 1777 /rootfs/tmp /rootfs/work

FROM scratch
COPY --from=build /rootfs/ /
ENV PATH=/usr/local/bin
WORKDIR /work
# The console's port.
EXPOSE 8090
# By number, so that Kubernetes can tell that it is not root.
USER 65532:65532
CMD ["producer", "--help"]
