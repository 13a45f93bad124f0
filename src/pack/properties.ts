// A resource's properties, from the engine's bytes to plain values. Protobuf's own message objects would take a tenth of
// each request, and most resources have no change to check.
import { AnalyzeRequest } from "@pulumi/pulumi/proto/analyzer_pb";
import { BinaryReader } from "google-protobuf";
import { Struct } from "google-protobuf/google/protobuf/struct_pb";
import { LIMITS } from "../model/limits";
import type { Fields } from "../model/values";

/** Field numbers from struct.proto. */
const ENTRY_KEY = 1;
const VALUE = { number: 2, string: 3, bool: 4, struct: 5, list: 6 };

const unread = new WeakMap<Struct, Uint8Array>();

/** From now on a request's Structs stay empty, and only `decode` sees their content. */
export function keepPropertiesAsBytes(): void {
    const readRequest = AnalyzeRequest.deserializeBinaryFromReader;
    AnalyzeRequest.deserializeBinaryFromReader = (request, reader) => {
        const { readMessage } = reader;
        reader.readMessage = (message, read) =>
            message instanceof Struct
                ? unread.set(message, reader.readBytes())
                : readMessage.call(reader, message, read);
        return readRequest(request, reader);
    };
}

/** A Struct is filled as usual where an install has a second copy of the libraries. */
export function decode(struct: Struct): Fields {
    return readFields(new BinaryReader(unread.get(struct) ?? struct.serializeBinary()), 1);
}

/** Without a prototype, so that `__proto__` is an ordinary key. */
function readFields(reader: BinaryReader, depth: number): Fields {
    const fields: Fields = Object.create(null);
    while (reader.nextField()) {
        let key = "";
        let value: unknown = null;
        reader.readMessage(fields, () => {
            while (reader.nextField()) {
                if (reader.getFieldNumber() === ENTRY_KEY) key = reader.readString();
                else value = inside(reader, depth, readValue);
            }
        });
        fields[key] = value;
    }
    return fields;
}

function readList(reader: BinaryReader, depth: number): unknown[] {
    const items: unknown[] = [];
    while (reader.nextField()) items.push(inside(reader, depth, readValue));
    return items;
}

function readValue(reader: BinaryReader, depth: number): unknown {
    // No input is declared this deep, so no rule looks there.
    if (depth > LIMITS.nesting || !reader.nextField()) return null;
    switch (reader.getFieldNumber()) {
        case VALUE.number:
            return reader.readDouble();
        case VALUE.string:
            return reader.readString();
        case VALUE.bool:
            return reader.readBool();
        case VALUE.struct:
            return inside(reader, depth + 1, readFields);
        case VALUE.list:
            return inside(reader, depth + 1, readList);
        default:
            return null;
    }
}

/** What `read` makes of the nested message that comes next. What it leaves of that message is skipped. */
function inside(reader: BinaryReader, depth: number, read: (reader: BinaryReader, depth: number) => unknown): unknown {
    let result: unknown;
    reader.readMessage(reader, () => {
        result = read(reader, depth);
    });
    return result;
}
