#!/bin/sh
# Gives the console a user of its own on Compose's S3 server, which may read the bucket
# and write game nights. It is safe to run again, and then sets the key afresh.
set -eu

ask() {
  method=$1 path=$2 body=$3
  curl --silent --show-error --fail-with-body --request "$method" --data-binary "$body" \
    --aws-sigv4 "aws:amz:$AWS_REGION:s3" --user "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY" \
    --header 'x-amz-content-sha256: UNSIGNED-PAYLOAD' "$TIRADA_S3_ENDPOINT/$path"
}

ask PATCH 'delete-user?access=console' ''
ask PATCH create-user "<Account><Access>console</Access><Secret><![CDATA[$CONSOLE_SECRET_KEY]]></Secret><Role>user</Role></Account>"
ask PUT 'tirada?policy=' '{
  "Version": "2012-10-17",
  "Statement": [
    {"Effect": "Allow", "Principal": "console", "Action": "s3:GetObject", "Resource": "arn:aws:s3:::tirada/*"},
    {"Effect": "Allow", "Principal": "console", "Action": "s3:PutObject", "Resource": "arn:aws:s3:::tirada/_nights/*"},
    {"Effect": "Allow", "Principal": "console", "Action": "s3:ListBucket", "Resource": "arn:aws:s3:::tirada"}
  ]
}'
