FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ENV CGO_ENABLED=0
RUN go build -trimpath -o /out/irscope ./cmd/irscope && go run ./cmd/notices >/out/NOTICES.txt && mkdir /out/data

FROM scratch
# The certificates are for a PostgreSQL server behind TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/irscope /out/NOTICES.txt /
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV IRSCOPE_ADDR=:8080 IRSCOPE_STORE=/data/links.db IRSCOPE_LOG_FORMAT=json
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/irscope"]
CMD ["serve"]
