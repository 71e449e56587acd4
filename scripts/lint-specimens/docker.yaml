# Wrong on purpose, and never built: each hadolint rule in the catalogue must report something here.
Dockerfile: |
  FROM debian
  RUN apt-get update && apt-get install -y curl
  RUN pip install requests
  RUN npm install express
  RUN ls | wc -l
  FROM alpine:latest
  RUN apk add curl
  FROM debian:12
  RUN apt-get update
