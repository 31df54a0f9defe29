FROM debian:12
COPY tools/setup /usr/local/bin/forge-setup
RUN sh /usr/local/bin/forge-setup grade debug data handouts \
 && apt-get install -y --no-install-recommends make git clangd ca-certificates \
 && useradd --create-home --shell /bin/bash student
