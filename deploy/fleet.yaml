# Keeps servers ready for matches. See docs/fleets.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: my-game
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      # A server is replaced after about 30 seconds without a tick, so no load may take that long.
      health:
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 6
      template:
        spec:
          containers:
            - name: server
              image: registry.example.com/my-game:1
              env:
                - name: PINION_PASSWORD
                  valueFrom:
                    secretKeyRef:
                      name: my-game
                      key: password
              # What a server needs depends on the game: measure it.
              resources:
                requests:
                  cpu: 250m
                  memory: 256Mi
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
